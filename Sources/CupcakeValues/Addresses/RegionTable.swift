/// The facts behind `Region`. A region that is listed in several rows of `forms` has the forms of all those rows.
enum RegionTable {
    static let forms: KeyValuePairs = [
        "": """
        AE AG AO AQ AW BF BI BJ BO BQ BS BV BW BZ CD CF CG CI CK CM CW DJ DM ER FJ GA GD GH GM GQ GY HK JM KI
        KM KN KP LC LY ML MO MR MS MW NR NU PA PS QA RW SB SC SL SR SS ST SX SY TD TF TG TK TL TO TT TV UG VU
        WS YE ZW
        """,
        "###": "AD BH FO GN IS LS MG OM PG TW",
        "####": """
        AF AI AL AM AR AT AU AZ BD BE BG BH CC CH CR CV CX CY DK ET GE GL GW HM HT HU LB LI LR LU LV MD MK MZ
        NE NF NO NZ PH PY SI SJ SV TN TZ VC VE VG ZA
        """,
        "#####": """
        AS AX BA BB BL BT CR CU CZ DE DO DZ EE EG EH ES FI FM FR GF GP GR GT GU HN HR ID IL IQ IT JO KE KH KR
        KW LA LK LT MA MC ME MF MH MM MN MP MQ MU MV MX MY NA NC NI NP PE PF PK PM PR PW RE RS SA SD SE SK SM
        SN TH TR TZ UA UM US UY VA VI VN WF XK YT ZM
        """,
        "######": "AM BY CN CO EC IN KG KH KZ NG PY RO RS RU SG TJ TM UZ VN",
        "#######": "EG IL MM",
        "#####-####": "AS FM GU MH MP PR PW SA UM US VI",
        "###-####": "CL CR JP",
        "@@# #@@|@@## #@@|@@#@ #@@": "GB GG IM JE",
        "@# #@@|@## #@@|@#@ #@@|GIR 0AA|BFPO #|BFPO ##|BFPO ###|BFPO ####": "GB",
        "@@@@ #@@": "AC FK GS IO PN SH TA TC",
        "@@## #@@": "GI",
        "@####@@@|@####|####@@@": "AR",
        "@@ **": "BM",
        "@@ ####": "BN",
        "#####-###": "BR",
        "@#@ #@#": "CA",
        "*** ****": "IE",
        "#####-#####": "IR",
        "#-####": "KY",
        "@##@#@#": "KZ",
        "#### ####": "LB",
        "@@@ ####|@@@ ###|@@@ ##": "MT",
        "###@@###": "MU",
        "#### @@": "NL",
        "PC ###": "OM",
        "LIMA #|LIMA ##|CALLAO #|CALLAO ##": "PE",
        "##-###": "PL",
        "####-###": "PT",
        "@@ #####": "SO",
        "CP ####": "SV",
        "@###": "SZ",
        "###-##|###-###": "TW",
        // The one-letter prefixes of older European addresses.
        "@-####": "AT BE HU LU NO",
        "@-#####": "DE ES FR IT SE",
    ]

    /// How a zip is displayed, for the regions where that differs from `forms`.
    static let displayForms = [
        "CZ": ["### ##"], "GR": ["### ##"], "SE": ["### ##"], "SK": ["### ##"], "KY": ["KY#-####"],
        "LT": ["LT-#####", "#####"], "LV": ["LV-####", "####"],
    ]

    static let needingZip = """
        AS AT AU AX BE BL BR CA CH CN CZ DE DK EE ES FI FK FM FR GB GF GG GL GP GR GS GU HU IM IN IO IT JE JP KR LI
        LT LU LV MF MH MP MQ MX MY NC NL NO NZ PF PL PM PN PR PT PW RE RO RU SE SG SH SJ SK SM TC TR TW UA US VI WF
        YT ZA
        """

    static let needingNoCity = "AE AG CO GI HK ID JP KY MO NR SG SM VG"
}
