"""Pretrained sentence encoders."""
