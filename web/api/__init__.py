"""The routes, a blueprint per topic."""
