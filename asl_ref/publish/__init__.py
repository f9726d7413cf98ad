"""The static site: its pages and data, and the ways to get them to a reader."""
