// Every access to a storage buffer goes through this macro, so that tests can check its bounds. Every kernel gets
// this file, and from its step a macro NAME(index) for each array, which begins at word p_base_name of its block.
// `name_words` is that whole block. All arrays of the temporary storage share `temp_words`.
#define AT(array, index) array[index]
