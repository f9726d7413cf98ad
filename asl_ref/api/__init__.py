"""Each whole operation, made of the parts below it."""
