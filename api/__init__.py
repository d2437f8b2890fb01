"""Every operation on a tournament, over any store. Commands and the public `Event` both call these."""
