"""The one writer: takes an input, applies it, commits it, and publishes the view."""
