"""Entry lists of invented players, laid out as web forms and other chess programs lay them out.

Cells are parted by `|`. `players` is what a director would say that the list holds.
"""

from typing import NamedTuple


class Listing(NamedTuple):
    file: str
    rows: str
    players: str
    separator: str = ","
    encoding: str = "utf-8"
    rivals: tuple[str, ...] = ()  # the ratings that only the director can choose from; the first is meant


def cells_of(text):
    return [line.strip().split("|") for line in text.strip().splitlines()]


LISTINGS = [
    Listing(
        "google-form.csv",
        """
        Timestamp|Email Address|What is your full name?|What is your rating? (blank if none)|\
Which section will you play in?|Do you need a half-point bye in any round?
        3/1/2026 9:14:02|ada@example.org|Ada Thornby|1840|Open|Round 2 and 4
        3/1/2026 11:40:55|ben@example.org|Ben Quillon|Not rated|Reserve|No
        3/2/2026 8:01:13|cleo@example.org|Cleo Marsk|1422|Reserve|Round 1
        3/4/2026 20:31:47|dov@example.org|Dov Ferrant|2011|Open|
        """,
        """
        name|rating|section|byes
        Ada Thornby|1840|Open|2 4
        Ben Quillon||Reserve|
        Cleo Marsk|1422|Reserve|1
        Dov Ferrant|2011|Open|
        """,
    ),
    Listing(
        "google-form-greek.csv",
        """
        Χρονική σήμανση|Ποιο είναι το ονοματεπώνυμό σας;|Ποιο είναι το ΕΛΟ σας;|Σε ποιον σύλλογο ανήκετε;|\
Θέλετε bye σε κάποιον γύρο;|Τηλέφωνο επικοινωνίας
        1/3/2026 9:14:02 π.μ.|Δανάη Βρεττού|Αβαθμολόγητη|ΣΟ Ανέμου|Γύρος 3|6900000001
        1/3/2026 5:20:10 μ.μ.|Ορέστης Καλλέργης|1765|ΣΟ Ανέμου|Όχι|6900000002
        2/3/2026 8:00:41 μ.μ.|Μυρτώ Ζαφείρη|1510|Πύργος Αιγαίου|Γύρος 1, Γύρος 2|6900000003
        """,
        """
        name|rating|club|byes
        Δανάη Βρεττού||ΣΟ Ανέμου|3
        Ορέστης Καλλέργης|1765|ΣΟ Ανέμου|
        Μυρτώ Ζαφείρη|1510|Πύργος Αιγαίου|1 2
        """,
    ),
    Listing(
        "microsoft-form.xlsx",
        """
        ID|Start time|Completion time|Email|Name|Player's full name|FIDE rating|FIDE ID (if you have one)
        1|2026-03-01 09:10|2026-03-01 09:12|anonymous||Ada Thornby|1840|99000011
        2|2026-03-01 10:10|2026-03-01 10:15|anonymous||Ben Quillon||
        3|2026-03-02 19:44|2026-03-02 19:45|anonymous||Cleo Marsk|1422|99000038
        """,
        """
        name|rating|fide_id
        Ada Thornby|1840|99000011
        Ben Quillon||
        Cleo Marsk|1422|99000038
        """,
    ),
    Listing(
        "school-form.csv",
        """
        Submission Date|Parent's name|Parent's phone|Child's first name|Child's last name|Grade|\
US Chess ID|US Chess rating|Amount paid
        Mar 1, 2026|Rhea Thornby|555-0101|Ada|Thornby|5|39000011|840|25
        Mar 1, 2026|Saul Quillon|555-0102|Ben|Quillon|3|39000022|Unrated|25
        Mar 3, 2026|Tess Marsk|555-0103|Cleo|Marsk|4|39000033|415|30
        """,
        """
        name|rating|uscf_id
        Thornby, Ada|840|39000011
        Quillon, Ben||39000022
        Marsk, Cleo|415|39000033
        """,
    ),
    Listing(
        "school-form-greek.ods",
        """
        Α/Α|Επώνυμο μαθητή|Όνομα μαθητή|Όνομα πατέρα|Έτος γέννησης|Σχολείο|Βαθμός ΕΛΟ (αν υπάρχει)
        1|Βρεττού|Δανάη|Λουκάς|2014|3ο Δημοτικό|1105
        2|Καλλέργης|Ορέστης|Μάνος|2013|1ο Γυμνάσιο|
        3|Ζαφείρη|Μυρτώ|Στέλιος|2015|3ο Δημοτικό|1020
        """,
        """
        name|rating|birth_date
        Βρεττού, Δανάη|1105|2014
        Καλλέργης, Ορέστης||2013
        Ζαφείρη, Μυρτώ|1020|2015
        """,
    ),
    Listing(
        "ticket-shop.csv",
        """
        Order #|Order Date|First Name|Last Name|Email|Quantity|Ticket Type|Total Paid|Current rating|Club name
        1801|2026-03-01|Ada|Thornby|ada@example.org|1|Adult|30.00|1840|Rook Lane
        1802|2026-03-01|Ben|Quillon|ben@example.org|1|Junior|15.00|n/a|
        1807|2026-03-05|Cleo|Marsk|cleo@example.org|1|Adult|30.00|1422|Old Mill
        """,
        """
        name|rating|club
        Thornby, Ada|1840|Rook Lane
        Quillon, Ben||
        Marsk, Cleo|1422|Old Mill
        """,
        encoding="utf-8-sig",
    ),
    Listing(
        "club-secretary-greek.csv",
        """
        ΔΗΛΩΣΕΙΣ ΣΥΜΜΕΤΟΧΗΣ|||||
        Α/Α|Α.Μ. ΕΣΟ|ΟΝΟΜΑΤΕΠΩΝΥΜΟ ΣΚΑΚΙΣΤΗ|ΣΩΜΑΤΕΙΟ|ΔΙΕΘΝΕΣ ΕΛΟ|ΚΩΔ. FIDE
        1|90412|ΚΑΛΛΕΡΓΗΣ ΟΡΕΣΤΗΣ|ΣΟ ΑΝΕΜΟΥ|1765|99000046
        2|0|ΒΡΕΤΤΟΥ ΔΑΝΑΗ|ΣΟ ΑΝΕΜΟΥ|0|
        3|0|ΖΑΦΕΙΡΗ ΜΥΡΤΩ|ΠΥΡΓΟΣ ΑΙΓΑΙΟΥ|1510|99000054
        """,
        """
        name|rating|club|fide_id
        ΚΑΛΛΕΡΓΗΣ ΟΡΕΣΤΗΣ|1765|ΣΟ ΑΝΕΜΟΥ|99000046
        ΒΡΕΤΤΟΥ ΔΑΝΑΗ||ΣΟ ΑΝΕΜΟΥ|
        ΖΑΦΕΙΡΗ ΜΥΡΤΩ|1510|ΠΥΡΓΟΣ ΑΙΓΑΙΟΥ|99000054
        """,
        separator=";",
        encoding="cp1253",
    ),
    Listing(
        "chess-results.xlsx",
        """
        From the tournament database
        Rook Lane Open 2026
        Last update 01.03.2026 18:02:11
        Starting rank
        No.||Name|FideID|FED|Rtg|sex|Club/City
        1|IM|Ferrant, Dov|99000062|ENG|2411||Rook Lane
        2|WFM|Thornby, Ada|99000011|SCO|2140|w|Old Mill
        3||Quillon, Ben|99000020|ENG|0||
        |
        You find all details of this tournament on its page
        """,
        """
        name|rating|title|fide_id|federation|club
        Ferrant, Dov|2411|IM|99000062|ENG|Rook Lane
        Thornby, Ada|2140|WFM|99000011|SCO|Old Mill
        Quillon, Ben|||99000020|ENG|
        """,
    ),
    Listing(
        "chess-results-two-ratings.xls",
        """
        Rook Lane Open 2026
        Alphabetical list
        No.||Name|ID|FideID|FED|RtgI|RtgN|Typ
        2|FM|Ferrant Dov|70011|99000062|ENG|2311|2290|S50
        3||Quillon Ben|0|0|ENG|0|1350|U12
        1|WGM|Thornby Ada|0|99000011|SCO|2340|0|
        """,
        """
        name|rating|title|fide_id|federation
        Ferrant Dov|2311|FM|99000062|ENG
        Quillon Ben||||ENG
        Thornby Ada|2340|WGM|99000011|SCO
        """,
        rivals=("RtgI", "RtgN"),
    ),
    Listing(
        "chess-results-greek.xlsx",
        """
        Κύπελλο Ανέμου 2026
        Αρχική κατάταξη
        Αρ.||Όνομα|Κωδ. FIDE|ΟΜΟΣ|ΕΛΟ|Σύλλογος/Πόλη
        1|CM|Καλλέργης, Ορέστης|99000046|GRE|2105|ΣΟ Ανέμου
        2||Ζαφείρη, Μυρτώ|99000054|CYP|1510|Πύργος Αιγαίου
        3||Βρεττού, Δανάη|99000070|GRE|0|ΣΟ Ανέμου
        """,
        """
        name|rating|title|fide_id|federation|club
        Καλλέργης, Ορέστης|2105|CM|99000046|GRE|ΣΟ Ανέμου
        Ζαφείρη, Μυρτώ|1510||99000054|CYP|Πύργος Αιγαίου
        Βρεττού, Δανάη|||99000070|GRE|ΣΟ Ανέμου
        """,
    ),
    Listing(
        "chess-results-final-ranking.csv",
        """
        Rk.|SNo||Name|FED|Rtg|Pts.|TB1|TB2|Rp
        1|2|FM|Ferrant, Dov|ENG|2311|4,5|14|12,25|2420
        2|1|WGM|Thornby, Ada|SCO|2340|4|15,5|11|2301
        3|3||Müller, Jörg|GER|1902|2,5|13|5,5|1877
        """,
        """
        name|rating|title|federation
        Ferrant, Dov|2311|FM|ENG
        Thornby, Ada|2340|WGM|SCO
        Müller, Jörg|1902||GER
        """,
        separator=";",
        encoding="cp1252",
    ),
    Listing(
        "fide-standard.csv",
        """
        ID Number|Name|Fed|Sex|Tit|WTit|OTit|FOA|MAR26|Gms|K|B-day|Flag
        99000062|Ferrant, Dov|ENG|M|IM||FT||2411|9|10|1988|
        99000011|Thornby, Ada|SCO|F|WFM|WFM|||2140|0|20|2001|w
        99000020|Quillon, Ben|ENG|M||||AFM|1502|4|40|2012|i
        """,
        """
        name|rating|title|fide_id|federation|birth_date
        Ferrant, Dov|2411|IM|99000062|ENG|1988
        Thornby, Ada|2140|WFM|99000011|SCO|2001
        Quillon, Ben|1502||99000020|ENG|2012
        """,
        separator="\t",
    ),
    Listing(
        "fide-combined.ods",
        """
        ID Number|Name|Fed|Sex|Tit|WTit|OTit|FOA|SRtng|SGm|SK|RRtng|RGm|Rk|BRtng|BGm|BK|B-day|Flag
        99000046|Kallergis, Orestis|GRE|M|CM||||2105|5|20|2050|0|20|1998|11|20|1999|
        99000054|Zafeiri, Myrto|CYP|F|||||1510|0|40|1604|7|40||||2010|w
        99000070|Vrettou, Danai|GRE|F||||||||1433|5|40|1450|0|40|2014|w
        """,
        """
        name|rating|title|fide_id|federation|birth_date
        Kallergis, Orestis|2105|CM|99000046|GRE|1999
        Zafeiri, Myrto|1510||99000054|CYP|2010
        Vrettou, Danai|||99000070|GRE|2014
        """,
        rivals=("SRtng", "RRtng", "BRtng"),
    ),
    Listing(
        "swisssys-roster.csv",
        """
        #|Name|USCF ID|Rating|St|Exp1|Team|Byes
        1|FERRANT, DOV|39000044|2011|NY|12/31/2027|ROOK|1z 4
        2|THORNBY, ADA|39000011|1840|NJ|06/30/2026|MILL|
        3|QUILLON, BEN|39000022|unr.|NY|01/31/2027|ROOK|2
        """,
        """
        name|rating|uscf_id|byes
        FERRANT, DOV|2011|39000044|1:0 4
        THORNBY, ADA|1840|39000011|
        QUILLON, BEN||39000022|2
        """,
    ),
    Listing(
        "swisssys-registration.xls",
        """
        NAME|ID#|RATING|RATING2|TITLE|CLUB|SECTION|BYES|FEES
        Ferrant, Dov|39000044|2211|2105|FM|Rook Lane|Open|3|120
        Thornby, Ada|39000011|1840|1790||Old Mill|Open||120
        Quillon, Ben|39000022|905|||Rook Lane|U1200||100
        Marsk, Cleo|39000033|1122|||Old Mill|U1200|1 2|100
        """,
        """
        name|rating|title|club|section|byes
        Ferrant, Dov|2211|FM|Rook Lane|Open|3
        Thornby, Ada|1840||Old Mill|Open|
        Quillon, Ben|905||Rook Lane|U1200|
        Marsk, Cleo|1122||Old Mill|U1200|1 2
        """,
        rivals=("RATING", "RATING2"),
    ),
    Listing(
        "vega.csv",
        """
        NAME|            COUNTRY|BIRTHDAY|G|TITLE|IDFIDE|ELOFIDE| IDNAT|ELONAT|K|ISAVAL
        Ferrante Davide          |ITA|88.04.12|m| FM|99000089|2311|700101|2290|20|1
        Tornabi Alda             |ITA|01.11.30|f|WFM|99000097|2140|700102|   0|20|1
        Quiglione Beppe          |SUI|12.01.05|m|   |       0|   0|     0|1440|40|1
        """,
        """
        name|rating|title|fide_id|federation
        Ferrante Davide|2311|FM|99000089|ITA
        Tornabi Alda|2140|WFM|99000097|ITA
        Quiglione Beppe||||SUI
        """,
        separator=";",
        rivals=("ELOFIDE", "ELONAT"),
    ),
    Listing(
        "vega-greek.ods",
        """
        N|Name|Fed|Birthday|Gender|Title|ID FIDE|Rtg FIDE|K|Origin
        1|Καλλέργης Ορέστης|GRE|1999-05-17|m|CM|99000046|2105|20|Ανέμου
        2|Ζαφείρη Μυρτώ|CYP|2010-09-02|f||99000054|1510|40|Αιγαίου
        3|Βρεττού Δανάη|GRE|2014-12-24|f||99000070|0|40|Ανέμου
        """,
        """
        name|rating|title|fide_id|federation|birth_date
        Καλλέργης Ορέστης|2105|CM|99000046|GRE|1999-05-17
        Ζαφείρη Μυρτώ|1510||99000054|CYP|2010-09-02
        Βρεττού Δανάη|||99000070|GRE|2014-12-24
        """,
    ),
    Listing(
        "tornelo.csv",
        """
        Tornelo ID|First name|Last name|Gender|Year of birth|Rating|FIDE ID|Team name|Section name|\
Email (contact)|Comments
        880101|Ada|Thornby|female|2001|1840|99000011|Mill A|Open|ada@example.org|
        880245|Dov|Ferrant|male|1988|2011|99000062|Rook B|Open|dov@example.org|Arrives at 10
        880377|Ben|Quillon|male|2012|500||Rook B|Junior|ben@example.org|
        880378|Cleo|Marsk|female|2013|1122||Mill A|Junior|cleo@example.org|
        """,
        """
        name|rating|fide_id|section|birth_date
        Thornby, Ada|1840|99000011|Open|2001
        Ferrant, Dov|2011|99000062|Open|1988
        Quillon, Ben|500||Junior|2012
        Marsk, Cleo|1122||Junior|2013
        """,
    ),
    Listing(
        "tornelo-greek.xlsx",
        """
        Full name|User email address|Lichess username|FIDE ID|Rating|Division|Phone (contact)
        Καλλέργης, Ορέστης|orestis@example.org|knight_99x|99000046|2105|Α|+30 690 000 0002
        Ζαφείρη, Μυρτώ|myrto@example.org|myrto-z0|99000054|1510|Α|+30 690 000 0003
        Βρεττού, Δανάη|danai@example.org|||1000|Β|
        Ρήγας, Φοίβος|foivos@example.org|||1100|Β|
        """,
        """
        name|rating|fide_id|section
        Καλλέργης, Ορέστης|2105|99000046|Α
        Ζαφείρη, Μυρτώ|1510|99000054|Α
        Βρεττού, Δανάη|1000||Β
        Ρήγας, Φοίβος|1100||Β
        """,
    ),
    Listing(
        "bilingual-form.xls",
        """
        Ημερομηνία δήλωσης|Επώνυμο / Surname|Όνομα / First name|Ημ/νία γέννησης / Date of birth|\
Εθνικό ΕΛΟ / National rating|ΕΛΟ FIDE / FIDE rating|Εξαίρεση από γύρο / Bye
        2026-03-01|Καλλέργης|Ορέστης|1999-05-17|2080|2105|1ος γύρος
        2026-03-02|Thornby|Ada|2001-11-30||1840|
        2026-03-02|Βρεττού|Δανάη|2014-12-24|1105|Χωρίς ΕΛΟ|Κανένας
        """,
        """
        name|rating|birth_date|byes
        Καλλέργης, Ορέστης|2105|1999-05-17|1
        Thornby, Ada|1840|2001-11-30|
        Βρεττού, Δανάη||2014-12-24|
        """,
        rivals=("ΕΛΟ FIDE / FIDE rating", "Εθνικό ΕΛΟ / National rating"),
    ),
]
