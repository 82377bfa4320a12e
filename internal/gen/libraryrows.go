package gen

import "github.com/coldcall/coldcall/internal/plan"

// Lists of types for the rows of the tables.
const (
	words       = "int long"
	reals       = "float double"
	wideNumbers = words + " " + reals
)

// libraryRows lists the library calls whose results Java fixes exactly. Most are intrinsics.
func libraryRows() []row {
	return []row{
		{types: wideNumbers, result: "T", text: "Math.min({T}, {T})"},
		{types: wideNumbers, result: "T", text: "Math.max({T}, {T})"},
		{types: wideNumbers, result: "T", text: "Math.abs({T})"},
		{types: words, result: "T", text: "Math.floorDiv({T}, {nonzero})"},
		{types: words, result: "T", text: "Math.floorMod({T}, {nonzero})"},
		{types: words, result: "T", text: "Math.addExact({T}, {T})", throws: true},
		{types: words, result: "T", text: "Math.subtractExact({T}, {T})", throws: true},
		{types: words, result: "T", text: "Math.multiplyExact({T}, {T})", throws: true},
		{types: words, result: "T", text: "Math.incrementExact({T})", throws: true},
		{types: words, result: "T", text: "Math.decrementExact({T})", throws: true},
		{types: words, result: "T", text: "Math.negateExact({T})", throws: true},
		{types: "long", result: tInt, text: "Math.toIntExact({T})", throws: true},
		{types: "long", result: tLong, text: "Math.multiplyHigh({T}, {T})", since: plan.Java11},
		{types: "long", result: tLong, text: "Math.unsignedMultiplyHigh({T}, {T})", since: plan.Java21},
		{types: "double", result: tDouble, text: "Math.sqrt({T})"},
		{types: "double", result: tDouble, text: "Math.floor({T})"},
		{types: "double", result: tDouble, text: "Math.ceil({T})"},
		{types: "double", result: tDouble, text: "Math.rint({T})"},
		{types: "float", result: tInt, text: "Math.round({T})"},
		{types: "double", result: tLong, text: "Math.round({T})"},
		{types: reals, result: "T", text: "Math.signum({T})"},
		{types: reals, result: "T", text: "Math.copySign({T}, {number})"},
		{types: reals, result: "T", text: "Math.fma({T}, {T}, {T})", since: plan.Java11},

		{types: words, result: tInt, text: "{Box}.bitCount({T})"},
		{types: words, result: tInt, text: "{Box}.numberOfLeadingZeros({T})"},
		{types: words, result: tInt, text: "{Box}.numberOfTrailingZeros({T})"},
		{types: words, result: tInt, text: "{Box}.signum({T})"},
		{types: words, result: "T", text: "{Box}.highestOneBit({T})"},
		{types: words, result: "T", text: "{Box}.lowestOneBit({T})"},
		{types: words, result: "T", text: "{Box}.reverse({T})"},
		{types: "int long short char", result: "T", text: "{Box}.reverseBytes({T})"},
		{types: words, result: "T", text: "{Box}.rotateLeft({T}, {int})"},
		{types: words, result: "T", text: "{Box}.rotateLeft({T}, {s})"},
		{types: words, result: "T", text: "{Box}.rotateRight({T}, {int})"},
		{types: words, result: "T", text: "{Box}.rotateRight({T}, {s})"},
		{types: words, result: "T", text: "{Box}.reverse({Box}.reverseBytes({T}))"},
		{types: wideNumbers, result: tInt, text: "{Box}.compare({T}, {T})"},
		{types: words, result: tInt, text: "{Box}.compareUnsigned({T}, {T})"},
		{types: words, result: "T", text: "{Box}.divideUnsigned({T}, {nonzero})"},
		{types: words, result: "T", text: "{Box}.remainderUnsigned({T}, {nonzero})"},
		{types: words, result: "T", text: "{Box}.divideUnsigned({T}, {T})", throws: true},
		{types: words, result: "T", text: "{Box}.remainderUnsigned({T}, {T})", throws: true},
		{types: words, result: "T", text: "{Box}.compress({T}, {T})", since: plan.Java21},
		{types: words, result: "T", text: "{Box}.expand({T}, {T})", since: plan.Java21},
		{types: words, result: "T", text: "{Box}.expand({Box}.compress({T}, {a}), {a})", since: plan.Java21},
		{types: words, result: "T", text: "{Box}.compress({Box}.expand({T}, {a}), {a})", since: plan.Java21},
		{types: words, result: "T", text: "{Box}.compress({T}, ({unit} | 1) << {n})", since: plan.Java21},
		{types: words, result: "T", text: "{Box}.expand({T}, ({unit} | 1) << {n})", since: plan.Java21},
		{types: words, result: "T", text: "{Box}.divideUnsigned({a}, {b} | 1) {op} {Box}.remainderUnsigned({a}, {b} | 1)", since: plan.Java8},
		{types: "int", result: tLong, text: "Integer.toUnsignedLong({T})"},
		{types: "byte short", result: tInt, text: "{Box}.toUnsignedInt({T})"},
		{types: "float", result: tInt, text: "Float.floatToIntBits({T})"},
		{types: "double", result: tLong, text: "Double.doubleToLongBits({T})"},
		{types: "float", result: tFloat, text: "Float.intBitsToFloat({int})"},
		{types: "double", result: tDouble, text: "Double.longBitsToDouble({long})"},
		{types: "float", result: tFloat, text: "Float.float16ToFloat({short})", since: plan.Java21},
		{types: "float", result: tFloat, text: "Float.float16ToFloat(Float.floatToFloat16({T}))", since: plan.Java21},
		{types: "float", result: tShort, text: "Float.floatToFloat16({number})", since: plan.Java21},
		{types: "float", result: tFloat, text: "Float.float16ToFloat(Float.floatToFloat16({half} {op} {half}))", since: plan.Java21},
		{types: reals, result: tBoolean, text: "{Box}.isNaN({T})"},
		{types: reals, result: tBoolean, text: "{Box}.isInfinite({T})"},
		{types: reals, result: tBoolean, text: "{Box}.isFinite({T})"},
		{types: "char", result: tBoolean, text: "Character.isDigit((char) ({T} & 255))", since: plan.Java8},

		{types: "int", result: tInt, text: "Objects.checkIndex({T}, {T})", since: plan.Java11, throws: true},
		{types: "long", result: tLong, text: "Objects.checkIndex({T}, {T})", since: plan.Java17, throws: true},
		{types: "byte char int", result: tBoolean, text: "Arrays.equals({T[]}, {T[]})"},
		{types: "byte short char int", result: tInt, text: "Arrays.hashCode({T[]})"},
		{types: "byte char int long", result: tInt, text: "Arrays.mismatch({T[]}, {T[]})", since: plan.Java11},
	}
}

// stringRows lists the calls that read strings.
func stringRows() []row {
	return []row{
		{types: "int", result: tInt, text: "{String}.length()"},
		{types: "int", result: tInt, text: "{String}.hashCode()"},
		{types: "int", result: tInt, text: "{String}.compareTo({String})"},
		{types: "int", result: tInt, text: "{String}.indexOf({String})"},
		{types: "int", result: tInt, text: "{String}.indexOf({T} & 127)"},
		{types: "int", result: tInt, text: "{String}.indexOf({String}, {T})", since: plan.Java8},
		{types: "int", result: tInt, text: "{String}.concat({String}).hashCode()"},
		{types: "int", result: tInt, text: "{String}.substring({T} & 3).hashCode()", throws: true},
		{types: "int", result: tChar, text: "{String}.charAt({T} & 7)", throws: true},
		{types: "int", result: tInt, text: "Arrays.hashCode({String}.toCharArray())"},
		{types: "char", result: tInt, text: "new String({T[]}).hashCode()"},
		{types: "int", result: tBoolean, text: "{String}.equals({String})"},
		{types: "int", result: tBoolean, text: "{String}.startsWith({String})"},
		{types: "int", result: tBoolean, text: "{String}.contains({String})"},
		{types: "int", result: tBoolean, text: "{String}.isEmpty()"},
	}
}
