"""Text processing, the networks with their training and export, and the model runtime."""

import os

# Dayi sends nothing anywhere, and these libraries read their switches when they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
