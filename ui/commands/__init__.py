"""One module for each command of `kibitz`. The module NAME.py exports its click command as `command`."""
