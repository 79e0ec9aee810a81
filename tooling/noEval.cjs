// Stands in for eval, with which @stdlib tests for generators. The content security policy forbids it, and Firefox reports each try.
module.exports = () => {
  throw new EvalError('The page may not evaluate text.');
};
