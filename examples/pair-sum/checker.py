# Called as testlib's checkers are: with the input, the output and the reference's answer.
import sys

n, k, *a = map(int, open(sys.argv[1]).read().split())
words = open(sys.argv[2]).read().split()
if len(words) != 2 or not all(word.isdigit() and 1 <= int(word) <= n for word in words):
    sys.exit("print two places from 1 to n")
i, j = map(int, words)
if i == j or a[i - 1] + a[j - 1] != k:
    sys.exit("these are not two different places whose values add up to k")
