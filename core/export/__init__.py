"""Views to take away: pictures, tables and web pages."""
