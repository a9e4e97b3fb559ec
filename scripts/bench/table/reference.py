"""The paths across an N × N grid, by their formula: N - 1 of the 2N - 2 steps go down."""

import math

n = int(input())
print(math.comb(2 * n - 2, n - 1) % 998_244_353)
