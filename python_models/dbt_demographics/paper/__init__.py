"""The numerical steps of Hu et al. (WWW 2007). `steps` reads the tables; the other modules know only arrays."""
