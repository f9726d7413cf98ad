"""Citations in a writer's own text, resolved against the library."""
