"""Dayi's protobuf APIs, and the code generated from them."""
