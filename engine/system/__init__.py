"""What the operating system provides: files, paths, cores, native libraries and the locale."""
