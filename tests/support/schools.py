"""A small scholastic event with the values from which its team standings can be added up.

Id  School   Rounds        Score  Median  Solkoff  Sonneborn-Berger  Cumulative
1   Oak      +5  +3  =2    2.5    1.5     5.5      4.25              5.5
2   Élan     +6  +4  =1    2.5    1.5     4.5      3.25              5.5
3   Élan     +7  -1  =4    1.5    1.5     5        1.75              3.5
4   Oak      +8  -2  =3    1.5    1.5     5        1.75              3.5
5   Pine     -1  +7  =6    1.5    1       4        1.25              2.5
6   Oak      -2  -8  =5    0.5    1.5     5        0.75              0.5
7   (blank)  -3  -5  +8    1      1.5     4        1                 1
8   Élan     -4  +6  -7    1      1       3        0.5               2
"""

from support.desk import Desk

SCHOOLS = ["Oak", "Élan", "Élan", "Oak", "Pine", "OAK", "", "elan"]
ROUNDS = [
    "1,5,1-0 6,2,0-1 3,7,1-0 8,4,0-1",
    "3,1,0-1 2,4,1-0 5,7,1-0 6,8,0-1",
    "1,2,1/2-1/2 4,3,1/2-1/2 5,6,1/2-1/2 7,8,1-0",
]


def scholastic(run, settings="", played=ROUNDS, schools=SCHOOLS, **columns):
    return Desk(run, 8, rounds=3, settings=settings, played=played, School=schools, **columns)
