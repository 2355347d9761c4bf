"""Runs the networks on Triton, from a model repository that Dayi keeps."""
