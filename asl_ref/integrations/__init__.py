"""Plug-ins and servers for other tools."""
