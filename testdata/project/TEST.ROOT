requiredVersion=7+1
