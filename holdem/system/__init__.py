"""What every package needs of the machine, with no poker in it: C, the CPU, files, stderr."""
