"""From checked data to the loss that is minimized."""
