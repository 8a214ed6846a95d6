"""What the panel's display shows: `screen` picks a page, `pages` words it, and `drawing` makes its pixels."""
