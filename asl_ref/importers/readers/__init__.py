"""One reader for each format. Each makes a `Document` of lines, and fetches and runs nothing."""
