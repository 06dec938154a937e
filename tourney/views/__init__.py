"""Pages, by audience. A view reads a form, calls one action or some queries, and renders."""
