"""Claims about parameters, and the searches among all small classes behind `refute`, `find` and `relations`."""
