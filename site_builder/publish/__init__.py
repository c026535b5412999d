"""What turns built pages into a site to host, save, download and print."""
