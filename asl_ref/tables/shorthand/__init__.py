"""Read a query such as `8+2` as a question to a calculator."""
