// Describes modules' exports in the form that shapes.ts compares. It uses the compiler's resolved types, so how
// a type is written or derived makes no difference.

import { resolve } from "node:path";
import { API, SymbolFlags, TypeFlags } from "typescript/sync";
import { functionOf, objectOf } from "./shapes.ts";

/** `files` maps each module's name to its source file. */
export function describeModules(files) {
  const compiler = new API({ cwd: process.cwd() });
  try {
    const roots = Object.values(files).map((file) => resolve(file));
    const { options } = compiler.parseConfigFile(resolve("tsconfig.json"));
    const { checker } = compiler.createProgram(roots, options).getProject();
    const described = Object.keys(files).map((name, index) => [name, describeModule(checker, roots[index])]);
    return Object.fromEntries(described);
  } finally {
    compiler.close();
  }
}

function describeModule(checker, file) {
  const scope = { checker, named: {}, names: new Map() };
  const shapes = {};
  for (const exported of checker.getExportsOfModule(checker.getSymbolOfSourceFile(file))) {
    const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (symbol.flags & SymbolFlags.Value)
      shapes[exported.name] = shapeOf(scope, checker.getTypeOfSymbol(symbol));
    if (symbol.flags & SymbolFlags.Type)
      shapes[`type ${exported.name}`] = shapeOf(scope, checker.getDeclaredTypeOfSymbol(symbol));
  }
  return { shapes, named: scope.named };
}

function shapeOf(scope, type) {
  const { checker } = scope;
  if (type.isErrorType()) throw new Error("An exported type does not compile.");
  if (type.isUnionType()) return unionOf(scope, type.getTypes());
  if (type.isLiteralType()) return { enum: [type.value] };
  if (type.isIntrinsicType()) return { type: type.intrinsicName.replace("void", "unknown") };
  if (type.isTypeParameter())
    return shapeOf(scope, checker.getBaseConstraintOfType(type) ?? checker.getUnknownType());
  if (checker.isArrayLikeType(type)) {
    const items = shapeOf(scope, type.getNumberIndexType());
    return type.getProperty("push") ? { type: "array", items } : { type: "array", items, readOnly: true };
  }
  const symbol = type.getSymbol();
  if (symbol?.name === "Promise")
    return { type: "Promise", gives: shapeOf(scope, checker.getAwaitedType(type)) };
  if (isFromALibrary(symbol)) return { type: symbol.name };
  const calls = type.getCallSignatures();
  return calls.length > 0 ? overloadsOf(scope, calls) : referenceTo(scope, type);
}

function unionOf(scope, types) {
  const members = types.map((type) => shapeOf(scope, type));
  const values = members.flatMap((member) => member.enum ?? []);
  const others = members.filter((member) => !member.enum);
  return anyOf(values.length > 0 ? [{ enum: values }, ...others] : others);
}

function anyOf(shapes) {
  return shapes.length === 1 ? shapes[0] : { anyOf: shapes };
}

// An anonymous type never counts as a library's, wherever it is declared, because a schema library may have
// derived it from one of ours.
function isFromALibrary(symbol) {
  if (!symbol || symbol.name.startsWith("__")) return false;
  return symbol.declarations.some(({ path }) => /node_modules|\/lib\.[\w.]+\.d\.ts$/.test(path));
}

function referenceTo(scope, type) {
  const { checker, named, names } = scope;
  if (!names.has(type.id)) {
    const printed = checker.typeToString(type);
    const name = printed.length > 40 || printed in named ? `#${names.size}` : printed;
    names.set(type.id, name);
    named[name] = {};
    named[name] = objectOf(fieldsOf(scope, type));
  }
  return { $ref: names.get(type.id) };
}

function fieldsOf(scope, type) {
  const isClass = type.getConstructSignatures().length > 0;
  const fields = type
    .getProperties()
    .filter((field) => !/^(#|__[#@]|prototype$)/.test(field.name) && !(isClass && isFromALibrary(field)))
    .map((field) => fieldOf(scope, field.name, field, !(field.flags & SymbolFlags.Optional)));
  const constructors = type.getConstructSignatures().filter((signature) => !isPrivate(signature));
  return constructors.length > 0 ? [...fields, ["new", overloadsOf(scope, constructors), true]] : fields;
}

function isPrivate({ declaration }) {
  return declaration?.resolve().getText().startsWith("private");
}

function overloadsOf(scope, signatures) {
  return anyOf(signatures.map((signature) => signatureOf(scope, signature)));
}

function signatureOf(scope, signature) {
  const parameters = signature.getParameters().map((parameter, index) => {
    const declaration = parameter.valueDeclaration.resolve();
    const required = !declaration.dotDotDotToken && !scope.checker.isOptionalParameter(declaration);
    return fieldOf(scope, String(index + 1), parameter, required);
  });
  return functionOf(parameters, shapeOf(scope, signature.getReturnType()));
}

function fieldOf(scope, name, symbol, required) {
  const type = scope.checker.getTypeOfSymbol(symbol);
  if (required || !type.isUnionType()) return [name, shapeOf(scope, type), required];
  return [
    name,
    unionOf(
      scope,
      type.getTypes().filter(({ flags }) => !(flags & TypeFlags.Undefined)),
    ),
  ];
}
