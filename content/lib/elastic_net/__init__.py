"""The code of the chapter “The elastic net”."""
