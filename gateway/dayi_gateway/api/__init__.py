"""The HTTP API for those who manage a bot. Nearly every endpoint is a view of one gRPC method."""
