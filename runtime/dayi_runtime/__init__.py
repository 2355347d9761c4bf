"""What every process needs: settings, errors, gRPC serving, batching, and a copy of the knowledge."""
