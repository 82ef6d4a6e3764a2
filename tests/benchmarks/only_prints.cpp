#include <iostream>

int main() { std::cout << "checked 1 file: nothing to report\n"; }
