-- Every ancestor of every concept in current releases, without self rows.
create or replace view transitive_closure as
select r.terminology, ancestor.code as ancestor_code, descendant.code as descendant_code
from stored_release r
join stored_node n on n.release_id = r.id
join stored_concept descendant on descendant.release_id = n.release_id and descendant.id = n.id
-- The same condition twice: one form finds ancestors through an index, and the other descendants.
join stored_concept ancestor
    on ancestor.release_id = n.release_id
    and ancestor.id = any (n.ancestors)
    and n.ancestors @> array[ancestor.id]
where r.is_current;
