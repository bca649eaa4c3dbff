# The files of the site, which are built into the server.
