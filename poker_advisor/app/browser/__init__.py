"""The browser application less its server: what each page shows, and the work that goes on beside the pages."""
