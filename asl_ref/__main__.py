"""`python -m asl_ref` is the command `asl-ref`."""

from asl_ref.cli import main

if __name__ == "__main__":
    main()
