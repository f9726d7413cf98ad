"""Run a compiled calculator. `site/static/calculator/engine/` has a twin of each module."""
