"""Makes up students.csv: python students.py > students.csv"""

import math
import random

random.seed(7)
print("student,school,hours,sleep,attendance,part_time_job,needs_help")
for number in range(1001, 1601):
    school = random.choices(["north", "south", "east"], [5, 3, 2])[0]
    hours, sleep = max(0, random.gauss(9, 4)), random.gauss(7, 1.2)
    attendance, job = min(100, random.gauss(82, 12)), random.random() < 0.3
    # Too much sleep counts against a student as too little does, which no straight line can follow.
    risk = -4.6 - 0.3 * (hours - 9) + 0.9 * (sleep - 7) ** 2 - 0.07 * (attendance - 82) + 0.9 * job + 0.8 * (school == "east")
    label = "yes" if random.random() < 1 / (1 + math.exp(-risk)) else "no"
    cells = [school, f"{hours:.1f}", f"{sleep:.1f}", f"{attendance:.0f}", "yes" if job else "no"]
    print(number, *("" if random.random() < 0.03 else cell for cell in cells), label, sep=",")
