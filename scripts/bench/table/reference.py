"""The middle of row N of Pascal's triangle, by its formula."""

import math

n = int(input())
print(math.comb(n, n // 2) % 998_244_353)
