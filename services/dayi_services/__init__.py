"""One package for each service. Services reach each other only through their protobuf APIs."""
