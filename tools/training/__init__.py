"""Training the forecast model by self-play. It needs PyTorch."""
