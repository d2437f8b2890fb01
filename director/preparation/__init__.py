"""Before round 1: the timetable, the announcement and the start."""
