"""The Flask app, its live stream and its pages. It draws the view and knows no game."""
