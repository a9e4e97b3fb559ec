"""Each sentence, in a Spanish that suits Mexico and Spain alike.

Large numbers have no separator, since the two countries write that differently.
"""

from support.sentences.english import Sentence

SPANISH = {
    # Parts of other sentences.
    Sentence.ONE_CASE: "1 caso",
    Sentence.CASES: "{count} casos",
    Sentence.EITHER: "{first}; o bien {second}",
    Sentence.NOTHING: "(nada)",
    # How a run ended.
    Sentence.WROTE_TOO_MUCH: "escribió más de {mib} MiB",
    Sentence.OUT_OF_MEMORY: "superó el límite de memoria",
    Sentence.OUT_OF_TIME: "tardó {seconds:.2f} s de procesador y {clock_seconds:.1f} s de reloj",
    Sentence.PAST_THE_TIME_LIMIT: "superó el límite de tiempo",
    Sentence.KILLED_BY_SIGNAL: "terminó por la señal {number} ({name})",
    Sentence.EXIT_STATUS: "código de salida {status}",
    Sentence.COMPILER_STOPPED: "el compilador {ending}",
    # Verdicts.
    Sentence.WRONG_ANSWER: "respuesta incorrecta",
    Sentence.TOO_SLOW: "no termina a tiempo",
    Sentence.TOO_MUCH_MEMORY: "demasiada memoria",
    Sentence.CRASH: "error de ejecución, o código de salida distinto de 0",
    # Where two outputs differ.
    Sentence.LINE_DIFFERS: (
        "línea {number}: se esperaba {expected}\n{gap}          se obtuvo {found}"
    ),
    Sentence.WORD_DIFFERS: (
        "palabra {number}: se esperaba {expected}\n{gap}            se obtuvo {found}"
    ),
    Sentence.CHARACTER_DIFFERS: "el primer carácter distinto debe ser {expected}, pero es {found}",
    Sentence.ON_STDERR: "en la salida de errores escribió:",
    Sentence.CHECKER_SAID: "el verificador dijo: {message}",
    Sentence.TRY_A_TOLERANCE: (
        "solo difieren los últimos decimales; si el enunciado admite un error como 1e-6, "
        "hay que indicarlo con --tolerance"
    ),
    Sentence.NO_MORE_LINES: "(no hay más líneas)",
    Sentence.NO_MORE_WORDS: "(no hay más palabras)",
    # Why there is no mark.
    Sentence.LEADS_OUTSIDE: "un archivo del zip quedaría fuera de su carpeta",
    Sentence.TOO_LARGE: "demasiado grande: más de {files} archivos o de {mib} MiB sin comprimir",
    Sentence.HAS_PASSWORD: "no se puede abrir {file}: tiene contraseña",
    Sentence.DAMAGED: "no se puede abrir {file}: está dañado",
    Sentence.UNKNOWN_METHOD: (
        "no se puede abrir {file}: está comprimido con el método {method}; hay que descomprimirlo "
        "a mano"
    ),
    Sentence.CANNOT_OPEN: "no se puede abrir {file}: {cause}",
    Sentence.NO_FILES: "la entrega no tiene ningún archivo",
    Sentence.NO_PROGRAM: "no hay ningún programa entre los archivos: {files}",
    Sentence.CLOSED_ARCHIVE: (
        "no hay ningún programa entre los archivos: {files}; solo se abren los zip, y no un zip "
        "dentro de otro"
    ),
    Sentence.SEVERAL_PROGRAMS: "no se sabe qué programa calificar: {files}",
    Sentence.SEVERAL_VERSIONS: "no se sabe qué archivos van juntos: {files}",
    Sentence.RIVAL_VERSION: (
        "{file} falla, pero puede ser solo un borrador de {others}; hay que calificar aparte el "
        "definitivo"
    ),
    Sentence.ANOTHER_ANSWERS: (
        "{file} no resuelve ningún caso, pero {other} sí; hay que calificar aparte el definitivo"
    ),
    Sentence.LOOSE_PART: (
        "no tiene main, así que parece parte de otro programa; hay que poner los dos en una carpeta"
    ),
    Sentence.LACKS_A_LOOSE_PART: (
        "le falta una parte, que puede ser uno de los archivos sueltos sin main; hay que poner los "
        "dos en una carpeta"
    ),
    Sentence.SAVED_AS_UTF16: (
        "{files}: está guardado en UTF-16, que el compilador no lee; hay que guardarlo en UTF-8"
    ),
    Sentence.SAVED_AS_ANSI: (
        "{files}: está guardado en ANSI, que este compilador no convierte; hay que guardarlo en "
        "UTF-8"
    ),
    Sentence.MISSING_LIBRARY: (
        "necesita {name}, que no está entre los archivos ni en el equipo que califica"
    ),
    Sentence.USES_OWN_LIBRARY: (
        "usa {name}, que parece ser su propio {file}; eso solo se compila con Cargo, "
        "así que debe probarlo quien califica"
    ),
    Sentence.COMPILER_TOO_OLD: (
        "quizá necesita una versión de su lenguaje más nueva que la del equipo que califica"
    ),
    Sentence.JAVA_TOO_OLD: (
        "su main necesita Java 25, y el compilador del equipo que califica es demasiado antiguo"
    ),
    Sentence.CANNOT_START_PACKAGE: "no se sabe cómo ejecutar este paquete de Python",
    Sentence.NEEDS_MORE_OF_WINDOWS: (
        "quizá usa funciones de Windows que no podemos sustituir; hay que probarlo en Windows"
    ),
    Sentence.OPENS_A_WINDOW: (
        "abre una ventana, lo que no es posible al calificar; hay que probarlo a mano"
    ),
    Sentence.MACHINE_FAILED: "el equipo que califica no pudo ejecutarlo: {cause}",
    Sentence.MACHINE_CANNOT_RUN: (
        "en el equipo que califica, hasta el programa más pequeño en {language} obtiene {verdict}"
    ),
    Sentence.FAILS_WHEN_CONFINED: (
        "usa {name}, que puede fallar mientras el programa está aislado en su carpeta; hay que "
        "probarlo a mano"
    ),
    Sentence.CLOSED_HEADER: "incluye {name}, que está fuera de la entrega, donde no puede leer",
    Sentence.NO_COMPILER: "no se ejecutó: falta {tool} en el equipo que califica",
    Sentence.CHECKER_FAILED: (
        "el verificador {checker} falló en el caso {case}, y no dio ningún veredicto"
    ),
    Sentence.IN_DOUBT: (
        "hay que revisarlo a mano: en {cases} su salida no es la respuesta, pero podría decir lo "
        "mismo; la calificación es {if_form} si la diferencia es solo de forma, y {if_wrong} si es "
        "un error"
    ),
    Sentence.MARKING_KILLED: (
        "se interrumpió la calificación de este programa; hay que ejecutarlo a mano"
    ),
    # Notes beside a mark.
    Sentence.DOES_NOT_COMPILE: "no compila",
    Sentence.INCLUDES_CONIO: "incluye conio.h, que solo tienen los compiladores de Windows y DOS",
    Sentence.PYTHON_2: "está escrito en Python 2, y se ejecutó con Python 3",
    Sentence.NOT_RUN_FURTHER: (
        "no termina a tiempo en los primeros {count} casos, así que no se probó con {cases} más"
    ),
    Sentence.LIKELY_MISTAKE: "error probable: {mistake}",
    Sentence.LOST_TO_TEXT: (
        "dio los valores correctos en {cases}, pero falló por la forma de la salida"
    ),
    Sentence.LOST_TO_A_PROMPT: (
        "dio los valores correctos en {cases}, pero falló por la forma de la salida, como un "
        "mensaje que pide los datos"
    ),
    Sentence.LOST_TO_CHARACTER: (
        "dio los valores correctos en {cases}, pero falló por un carácter que no es el de la "
        "respuesta, aunque se vea igual"
    ),
    Sentence.LOST_TO_VOID_MAIN: (
        "dio los valores correctos en {cases}, pero falló por un código de salida distinto de 0, "
        "como el de un void main"
    ),
    Sentence.LOST_TO_STATUS: (
        "dio los valores correctos en {cases}, pero falló por un código de salida distinto de 0"
    ),
    Sentence.LOST_TO_WAITING: (
        "dio los valores correctos en {cases}, pero falló por esperar una tecla o más datos"
    ),
    Sentence.LOST_TO_WINDOWS: (
        "dio los valores correctos en {cases}, pero usa código que solo compila en Windows"
    ),
    Sentence.LOST_TO_FFLUSH: (
        "dio los valores correctos en {cases}, pero usa fflush(stdin), que solo funciona en Windows"
    ),
    Sentence.LOST_TO_SECOND_READER: (
        "dio los valores correctos en {cases}, pero crea un segundo Scanner o lector de "
        "System.in, que solo funciona con el teclado"
    ),
    Sentence.ALSO_STATUS: "además de los valores, falla el código de salida, que debe ser 0",
    Sentence.ALSO_WAITING: ("además espera una tecla o más datos, pero debe terminar solo"),
    Sentence.FORGIVEN: "un caso que solo falla por la forma recibe el {percent:g}% de su valor",
    Sentence.NO_CASE_PASSED: "no supera ningún caso: {verdict}",
    Sentence.PASSED_OVER: "sin calificar: {files}",
    Sentence.GRADE_IS_KEPT: "Moodle conserva su calificación de {grade}, y no esta",
    Sentence.GRADE_IS_LOCKED: (
        "la calificación está bloqueada o cambiada a mano en Moodle, así que esta no se sube"
    ),
    Sentence.BUILT_WITH: "compilado con {standard}",
    # What is wrong at a line of the program.
    Sentence.AT_LINE: "{file}, línea {line}: {fault}",
    Sentence.BAD_INDEX: "el índice {index} queda fuera del vector o de la matriz",
    Sentence.OUTSIDE_AN_ARRAY: "lee o escribe fuera de un vector, de una matriz o de una variable",
    Sentence.NO_RETURN: "esta función termina sin devolver un valor",
    Sentence.DIVIDES_BY_ZERO: "divide entre cero",
    Sentence.OVERFLOWS: "un número crece más de lo que cabe en su tipo",
    Sentence.BAD_ARRAY_SIZE: "el tamaño de este vector o matriz es 0 o negativo",
    Sentence.FILLS_THE_STACK: (
        "llena la pila, como pasa con una recursión sin fin o con una matriz local enorme"
    ),
    Sentence.MEMORY_IS_GONE: "usa memoria ya liberada, o de una variable que ya no existe",
    Sentence.BAD_ADDRESS: "usa una dirección de memoria que no es válida",
    Sentence.USED_UNSET: "el compilador avisa de que {name} se usa antes de tener un valor",
    Sentence.MAY_BE_USED_UNSET: (
        "el compilador avisa de que {name} podría usarse antes de tener un valor"
    ),
    Sentence.ONE_IS_UNSET: (
        "una variable se usa antes de tener un valor; el compilador sospecha de {names}"
    ),
    Sentence.ASSIGNS_IN_AN_IF: "este `if` asigna con =, y no compara con ==",
    Sentence.RUNS_ON: "si ningún `break` lo detiene, este `case` continúa en el siguiente",
    # A letter.
    Sentence.MARK: "Calificación: {mark} de {top}. {passed}.",
    Sentence.PASSED: "{file} superó {passed} de {cases}",
    Sentence.AND_IS_FORGIVEN: (
        "{passed}, y recibe el {percent:g}% por {cases} en que solo falló la forma"
    ),
    Sentence.NO_MARK: "Todavía no hay calificación.",
    Sentence.NOTES: "Observaciones",
    Sentence.COMPILER_SAID: "El compilador dijo",
    Sentence.CASES_FAILED: "Casos no superados",
    Sentence.ONLY_THE_FORM: "valores correctos con otra forma",
    Sentence.SO_MANY: "{verdict}: {cases}",
    Sentence.A_FAILED_CASE: "Un caso en el que falla, {case}",
    Sentence.A_DOUBTFUL_CASE: "Un caso que hay que revisar, {case}",
    Sentence.AN_INPUT: "Una entrada con la que falla",
    Sentence.TINY_INPUT: "Una entrada pequeña con la que falla",
    Sentence.LARGE_INPUT: (
        "(demasiado grande para mostrarla: tiene {size} bytes, y empieza por {start})"
    ),
    Sentence.RIGHT_ANSWER: "La respuesta correcta",
    Sentence.YOUR_ANSWER: "Tu respuesta",
    Sentence.WHAT_WENT_WRONG: "Qué salió mal",
    Sentence.WHY_RIGHT: "Por qué es esa la respuesta correcta",
    Sentence.LETTER_FILE: "comentarios.txt",
    # The end of a handout, in Markdown.
    Sentence.HOW_IT_IS_JUDGED: (
        "## Cómo se evalúa tu programa\n\n"
        "- Puede usar {seconds:g} s de procesador en cada caso.\n"
        "- Debe escribir solo lo que pide el enunciado. Cualquier otro texto hace que la respuesta "
        "sea incorrecta, incluso un mensaje como `Dame n:`.\n"
    ),
    # The report of stress.py.
    Sentence.ONE_INPUT: "1 entrada",
    Sentence.INPUTS: "{count} entradas",
    Sentence.FAILED_AFTER: "{verdict} tras {inputs} (semilla {seed}).",
    Sentence.NO_DIFFERENCE: "Ninguna diferencia tras {inputs} (semilla {seed}).",
    Sentence.DIFFERENT_INPUTS: "Entradas distintas entre ellas: {count}.",
    Sentence.IS_BUILT_WITH: "Compilado con {standard}.",
    Sentence.INPUT: "Entrada",
    Sentence.OUR_ANSWER: "Nuestra respuesta",
    Sentence.MODELS_ANSWER: "La respuesta del modelo",
    Sentence.VERDICT: "Veredicto {code} ({in_words})",
    Sentence.THE_NOTE_SHOWS_HERE: "Lo que dice la primera observación se ve con otra entrada.",
    Sentence.SAVED_AS: "Se guardó en {path}, con su .out al lado.",
    Sentence.INPUT_SAVED_AS: "La entrada se guardó en {path}.",
    Sentence.NOT_SHRUNK: "Esta entrada no se redujo. Una función `smaller` en {path} la reduciría.",
    Sentence.CANNOT_SHRINK: "La entrada de {path} no se redujo, por esta causa: {cause}",
    Sentence.STOPS_AT_ASSERTION: (
        "Con las aserciones de depuración, se detiene en {file}:{line}: {fault}"
    ),
    Sentence.STOPS_AT_OVERFLOW: (
        "Al comprobar los desbordamientos, se detiene en {file}:{line}: {fault}"
    ),
    Sentence.A_CHECK_FAILS: (
        "Falla una comprobación con esta entrada, aunque se aceptó la respuesta."
    ),
}
