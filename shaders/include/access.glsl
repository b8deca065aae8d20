// Every access to a storage buffer goes through this macro, so that tests can check its bounds.
#define AT(array, index) array[index]
