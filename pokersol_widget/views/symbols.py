"""The symbols and alphabets that a formula may use."""

import re
import unicodedata
from contextlib import suppress

#: Each symbol, then the names of the commands that give it. Its kind sets the space around it, as in TeX.
_BY_KIND = {
    "letter": """αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda
        μmu νnu ξxi οomicron πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega
        ℓell ıimath ȷjmath ℏhbar ∂partial""",
    "plain": """ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ℵaleph ℜRe ℑIm ∞infty
        ∅emptyset,varnothing ∇nabla ∀forall ∃exists ∄nexists ¬neg,lnot ∁complement ⊤top,intercal ⊥bot ′prime °degree
        ♠spadesuit ♡heartsuit ♢diamondsuit ♣clubsuit ♥varheartsuit ♦vardiamondsuit △triangle □square,Box ∠angle
        ■blacksquare ✓checkmark †dagger ‡ddagger §S £pounds €euro …dots,ldots,dotsc ⋯cdots,dotsb,dotsm ⋮vdots
        ⋱ddots |vert ‖Vert \\backslash /slash""",
    "binary": """+ − ±pm ∓mp ×times ÷div ⋅cdot,cdotp · ∗ast ⋆star ∘circ ∙bullet ⋄diamond ∪cup ∩cap ⊔sqcup ⊎uplus
        ∖setminus,smallsetminus ∧wedge,land ∨vee,lor ⊕oplus ⊖ominus ⊗otimes ⊙odot ⨿amalg""",
    "relation": """: =eq <lt >gt ≤le,leq ≥ge,geq ⩽leqslant ⩾geqslant ≠ne,neq ≰nleq ≱ngeq ≮nless ≯ngtr ≪ll ≫gg
        ≈approx ∼sim ≁nsim ≃simeq ≅cong ≡equiv ≐doteq ≔coloneqq ≜triangleq ∝propto ≍asymp ≲lesssim ≳gtrsim ≺prec
        ≻succ ⪯preceq ⪰succeq ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⊊subsetneq ⊋supsetneq ⊈nsubseteq
        ⊉nsupseteq ∣mid ∤nmid ∥parallel ⟂perp ∴therefore ∵because →to,rightarrow ←gets,leftarrow ↔leftrightarrow
        ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ⟹implies,Longrightarrow ⟸impliedby,Longleftarrow ⇏nRightarrow
        ⟺iff,Longleftrightarrow ⟶longrightarrow ⟵longleftarrow ⟷longleftrightarrow ↦mapsto ⟼longmapsto ↑uparrow
        ↓downarrow ↗nearrow ↘searrow ↛nrightarrow ⇝leadsto,rightsquigarrow""",
    "opening": "(lparen [lbrack {lbrace ⟨langle ⌊lfloor ⌈lceil |lvert ‖lVert",
    "closing": ")rparen ]rbrack }rbrace ⟩rangle ⌋rfloor ⌉rceil |rvert ‖rVert ! ?",
    "comma": ", ; :colon",
    "sum": "∑sum ∏prod ∐coprod ⋃bigcup ⋂bigcap ⨆bigsqcup ⨄biguplus ⋁bigvee ⋀bigwedge ⨁bigoplus ⨂bigotimes",
    "integral": "∫int ∬iint ∭iiint ∮oint",
}
_SYNTAX = frozenset("\\{}&$#^_")
#: The character and the kind of each command, and of each symbol when it is typed as itself.
_SYMBOLS = {"-": ("−", "binary"), "*": ("∗", "binary"), "'": ("′", "plain"), r"\|": ("‖", "plain")}
_SYMBOLS |= {r"\{": ("{", "opening"), r"\}": ("}", "closing")} | {
    rf"\{sign}": (sign, "plain") for sign in "%$#&_"
}
for _kind, _entries in _BY_KIND.items():
    for _entry in _entries.split():
        for _token in (_entry[0], *(rf"\{name}" for name in re.findall("[a-zA-Z]+", _entry))):
            _SYMBOLS.setdefault(_token, (_entry[0], _kind))

#: Unicode's name for each alphabet. Chromium takes a letter's style from its character alone.
ALPHABETS = {
    rf"\{name}": alphabet
    for alphabet, names in {
        "UPRIGHT": "mathrm rm",
        "ITALIC": "mathit it",
        "BOLD": "mathbf bf",
        "BOLD ITALIC": "boldsymbol bm pmb",
        "DOUBLE-STRUCK": "mathbb mathbbm mathds Bbb",
        "SCRIPT": "mathcal mathscr cal",
        "FRAKTUR": "mathfrak",
        "SANS-SERIF": "mathsf sf",
        "MONOSPACE": "mathtt tt",
    }.items()
    for name in names.split()
}


def symbol(token: str) -> tuple[str, str]:
    r"""The character that a command or a typed character stands for, and its kind.

    >>> symbol(r"\cup"), symbol("x")
    (('∪', 'binary'), ('x', 'letter'))
    """
    if token in _SYMBOLS and token not in _SYNTAX:
        return _SYMBOLS[token]
    if len(token) > 1 or token in _SYNTAX or unicodedata.category(token)[0] in "MC":
        raise ValueError(f"{token} is unknown, or out of place")
    kind = "letter" if token.isalpha() else "relation" if unicodedata.category(token) == "Sm" else "plain"
    return token, kind


def styled(character: str, alphabet: str) -> str:
    """A letter or a digit in one of the ``ALPHABETS``.

    >>> styled("1", "DOUBLE-STRUCK"), styled("F", "SCRIPT")
    ('𝟙', 'ℱ')
    """
    is_slanted = character.isalpha() and _SYMBOLS.get(character, ("", "letter"))[1] == "letter"
    if alphabet == "UPRIGHT" or not character.isalnum() or (alphabet == "ITALIC" and character.isdigit()):
        return character
    alphabet = "BOLD" if alphabet == "BOLD ITALIC" and not is_slanted else alphabet
    name = f"{alphabet} {re.sub('LATIN |GREEK |LETTER |LUNATE ', '', unicodedata.name(character))}"
    # The letters that Unicode had before it had whole alphabets keep their older names.
    older = name.replace("FRAKTUR", "BLACK-LETTER").replace("ITALIC SMALL H", "PLANCK CONSTANT")
    for known_as in (f"MATHEMATICAL {name}", older):
        with suppress(KeyError):
            return unicodedata.lookup(known_as)
    raise ValueError(f"There is no {alphabet.lower()} {character}")
