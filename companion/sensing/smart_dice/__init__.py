"""From dice that report themselves to a `Throw`."""
