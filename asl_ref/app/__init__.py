"""`asl-ref app`: the static site on this computer, with a page that changes the library."""
