"""`make bench`: the site's speed over HTTP on loopback. docs/speed.md has the method."""
