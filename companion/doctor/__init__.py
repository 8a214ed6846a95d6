"""The checks behind `companion doctor`."""
