"""The desk: a local web application over the same API and the same folders as the commands."""
