"""What has nothing to do with chess: the build, the processor, memory, files and text."""
