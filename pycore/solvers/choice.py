"""Choose the solver. Proximal Newton takes any problem and penalty, and the rest are short cuts."""

from pycore.penalties.net import ElasticNet
from pycore.penalties.penalty import Penalty
from pycore.problem.problem import Problem
from pycore.problem.squares import LeastSquares
from pycore.solvers.lasso import Homotopy
from pycore.solvers.newton import Newton
from pycore.solvers.ridge import Ridge, WideRidge
from pycore.solvers.solver import Solver
from pycore.solvers.uneven import Uneven
from pycore.solvers.unpenalized import Unpenalized


def solver_for(problem: Problem, penalty: Penalty, free: Unpenalized) -> Solver:
    if isinstance(penalty, ElasticNet) and not (penalty.l1 and penalty.l2):
        if isinstance(problem, LeastSquares):
            exact = Homotopy if penalty.l1 else Ridge
            return Uneven(problem, penalty, exact) if penalty.factors else exact(problem)
        if penalty.l2 and sum(map(bool, problem.scaling.sizes)) > problem.n and problem.mixable:
            return WideRidge(problem, penalty)
    return Newton(problem, penalty, free)
