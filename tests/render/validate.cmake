# ferry_test has DRAWS.
