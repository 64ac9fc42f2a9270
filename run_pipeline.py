"""Start the command line. `newstrail` is the same program, installed."""

from pipeline.cli import main

if __name__ == "__main__":
    main()
